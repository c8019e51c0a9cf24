"""Files as a phone makes them, each with a secret that must not be kept."""

from io import BytesIO

from PIL import ExifTags, Image, ImageDraw

SECRET = "Studentenwohnheim"


def sheet(words, size=(600, 800)):
    image = Image.new("RGB", size, "ivory")
    ImageDraw.Draw(image).text((40, 40), words, "navy", font_size=48)
    return image


def photograph(words="dR/dw = 0"):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = SECRET
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = 52.0, 31.0, 12.0
    sheet(words).save(file := BytesIO(), "jpeg", exif=exif)
    return file.getvalue()


def scan(pages=2, size=(600, 800)):
    first, *rest = (sheet(f"Page {n + 1}", size) for n in range(pages))
    first.save(file := BytesIO(), "pdf", save_all=True, append_images=rest, subject=SECRET)
    return file.getvalue()
