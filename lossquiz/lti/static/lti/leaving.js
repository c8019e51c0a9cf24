// Hands control back to the LMS, after a choice or a registration.

document.getElementById("return")?.submit();

const finish = document.getElementById("close");
const lms = window.opener || window.parent;
if (finish && lms !== window) {
  finish.hidden = false;
  finish.addEventListener("click", () => lms.postMessage({ subject: "org.imsglobal.lti.close" }, "*"));
}
