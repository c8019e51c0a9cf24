// Counts down from the server's figure. It only informs: the server's own clock decides what counts.

const OFTEN_MS = 5000, SELDOM_MS = 60_000, PATIENCE_MS = 4000;
const clock = document.getElementById("clock");
const warning = document.getElementById("time-warning");
let endsAt = Date.now() + 1000 * clock.dataset.seconds, askedAt = Date.now();
let ending = ""; // what to say at zero, once the server has been asked

function tick() {
  const now = Date.now(), left = Math.max(Math.ceil((endsAt - now) / 1000), 0);
  // The staff may give more time while the page is open, and mostly do so just before or after the end.
  const isNear = endsAt - now < 30_000 && now - endsAt < 300_000;
  if (Math.abs(now - askedAt) > (isNear ? OFTEN_MS : SELDOM_MS) || (!left && askedAt < endsAt)) ask();
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  clock.textContent = left === Infinity ? "No time limit" : `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)} left`;
  clock.classList.toggle("ending", left <= 15);
  const text = !left && ending ? ending : left <= 60 ? "The last minute." : left <= 300 ? "Under five minutes." : "";
  if (warning.textContent !== text) warning.textContent = text;
}

async function ask() {
  const asked = (askedAt = Date.now());
  const reply = await fetch(clock.dataset.url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const seconds = reply?.status === 409 ? Infinity : reply?.ok ? Number(await reply.text().catch(() => NaN)) : NaN;
  if (seconds && endsAt <= asked) document.dispatchEvent(new Event("clock:resumed"));
  if (seconds >= 0) {
    endsAt = seconds ? Date.now() + 1000 * seconds : Math.min(endsAt, asked);
    ending = seconds ? "" : "Time is up. What was saved is handed in.";
  } else if (asked >= endsAt) ending ||= "Time is up, unless you were given more: the server could not be asked.";
}

document.addEventListener("clock:changed", ask);
setInterval(tick, 250);
tick();
