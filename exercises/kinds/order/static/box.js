// Reordering by buttons. It only writes into the part's text box, which works without it.

for (const list of document.querySelectorAll(".ordering")) {
  const box = document.getElementById(list.dataset.for);
  const keep = list.nextElementSibling;
  const shown = () => [...list.children].map((item) => item.dataset.letter);

  function record() {
    box.value = shown().join(", ").toUpperCase();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function follow() {
    const letters = box.value.toLowerCase().match(/[a-z]/g) ?? [];
    keep.hidden = letters.length > 0;
    if (`${letters}` === `${shown()}` || `${[...letters].sort()}` !== `${shown().sort()}`) return;
    list.append(...letters.map((letter) => list.querySelector(`[data-letter="${letter}"]`)));
  }

  for (const button of list.querySelectorAll("button")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      // The neighbour moves, so that this button keeps the focus.
      const item = button.parentElement;
      if (button.dataset.move < 0) item.after(item.previousElementSibling ?? "");
      else item.before(item.nextElementSibling ?? "");
      record();
    });
  }
  keep.addEventListener("click", () => {
    record();
    box.focus();
  });
  box.addEventListener("input", follow);
  follow();
}
