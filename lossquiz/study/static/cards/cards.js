// Number keys rate a card that has been turned over. They act only while the focus is on the card.

const turn = document.querySelector(".turn");

if (turn) {
  document.querySelector(".keys").hidden = false;
  // Turning hides the button that had the focus.
  turn.addEventListener("toggle", () => turn.querySelector(".back").focus());
  turn.addEventListener("keydown", (event) => {
    if (!turn.open || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    [...turn.querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === event.key)?.click();
  });
}
