// The tab keeps what is typed through a reload, and marks give way when what they were judged by is changed.

const form = document.getElementById("own-working");
const boxes = form.querySelectorAll("[name]:not([type=hidden])");
const isChecked = Boolean(form.querySelector(".feedback, .error"));

for (const box of isChecked ? [] : boxes) {
  box.value = sessionStorage.getItem(`own-working ${box.name}`) ?? box.value;
  box.dispatchEvent(new Event("input"));
}
form.addEventListener("input", ({ target }) => {
  for (const box of boxes) sessionStorage.setItem(`own-working ${box.name}`, box.value);
  form.classList.add("edited");
  if (target.name !== "working") document.getElementById("feedback-working").replaceChildren();
});
