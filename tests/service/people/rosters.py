"""One small class, as each system exports it."""

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (4711),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Nuñez, Zoë",5012,00731,znunez,Calc A,8.50,85.00
"Lind, Jörg",5013,,jlind,Calc B,EX,
"Student, Test",5999,,0123456789abcdef0123456789abcdef01234567,Calc A and Calc B,,
"""
CANVAS_SPLIT = """LastName;FirstName;ID;SIS User ID;SIS Login ID;Integration ID;Root Account;Section;Quiz 1 (4711)
    Points Possible;;;;;;;;10,00
Nuñez;Zoë;5012;00731;znunez;;uni.example;Calc A;8,50
Lind;Jörg;5013;;jlind;;uni.example;Calc B;N/A
Student;Test;5999;;f00;;uni.example;Calc A;
"""
MOODLE = """"First name","Last name","ID number",Institution,"Email address","Quiz: Week 1 (Real)","Last downloaded from this course"
Zoë,Nuñez,00731,,zoe@example.edu,8.50,1798761600
Jörg,Lind,,,jl@example.edu,-,1798761600
"""  # noqa: E501
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Availability"\t"Homework [Total Pts: 9 Score] |66046"\t"Essay [Total Pts: 20 Score] |66047"
"Nuñez"\t"Zoë"\t"znunez"\t"00731"\t"Yes"\t"8.50"\t"17"
"Lind"\t"Jörg"\t"jlind"\t""\t"Yes"\t"Needs Grading"\t""
"""  # noqa: E501
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,Q Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
#00731,#znunez,Nuñez,Zoë,8.5,#
#,#jlind,Lind,Jörg,,#
"""
PLAIN = "Name,Email,Student ID\nZoë Nuñez,zoe@example.edu,00731\nJörg Lind,jl@example.edu,\n"
ZOE = "Username,Email,Student ID,Section\nznunez,zoe@example.edu,00731,A"


def take(link, who):
    """With an account that they have already."""
    return who.with_password().post(f"{link}?existing", {"username": who.user.username, "password": who.password})
