// The row of keys under a formula box. It appears with the focus and then stays, so that nothing moves under a click.

const typingIn = new WeakMap();

function attach({ target }) {
  const keypad = document.getElementById(target.dataset?.keypad);
  if (!keypad) return;
  keypad.hidden = false;
  typingIn.set(keypad, target);
}

document.addEventListener("focusin", attach);
attach({ target: document.activeElement });

// The box keeps the focus, or a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => event.target.closest?.(".keypad") && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".keypad button"), box = key && typingIn.get(key.parentElement);
  if (!box) return;
  const { selectionStart: start, selectionEnd: end, value } = box, { after } = key.dataset;
  const inside = after ? value.slice(start, end) : "";
  const wouldJoin = /\w$/.test(value.slice(0, start)) && /^\w/.test(key.dataset.before);
  const before = (wouldJoin ? " " : "") + key.dataset.before;
  box.setRangeText(before + inside + after, start, end);
  // With something selected, the next thing to type comes after it: below a fraction's line, or past a bracket.
  const caret = start + before.length + (inside ? inside.length + after.replace("()", "(").length : 0);
  box.focus();
  box.setSelectionRange(caret, caret);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
