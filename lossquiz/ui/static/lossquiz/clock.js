// Counts down from the server's figure. It only informs: the server's own clock decides what counts.

const clock = document.getElementById("clock");
let endsAt = Date.now() + 1000 * clock.dataset.seconds;

function tick() {
  const left = Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  clock.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)} left`;
  clock.classList.toggle("ending", left <= 15);
  const warning = !left ? "Time is up. What was saved is handed in." : left <= 60 ? "The last minute." : left <= 300 ? "Under five minutes." : "";
  const box = document.getElementById("time-warning");
  if (box.textContent !== warning) box.textContent = warning;
}

// The staff may give more time while the page is open.
async function ask() {
  const reply = await fetch(clock.dataset.url, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (reply?.ok) endsAt = Date.now() + 1000 * (await reply.text());
}

setInterval(ask, 60_000);
setInterval(tick, 250);
tick();
