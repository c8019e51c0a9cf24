// Asks every few seconds for the invigilator's announcements, and whether the clock may have moved.

const EVERY_MS = 4000, PATIENCE_MS = 8000;
const COMMIT_SECONDS = 10; // a change that was made just before the page may not be in it
const list = document.getElementById("announcements");
let changedAt = list.dataset.at - COMMIT_SECONDS;

function show({ when, text }) {
  const notice = document.getElementById("announcement").content.firstElementChild.cloneNode(true);
  const [heading, words, button] = notice.children;
  heading.textContent = `Announcement, ${when}:`;
  words.textContent = text;
  button.addEventListener("click", () => {
    notice.classList.remove("fresh");
    button.remove();
  });
  list.append(notice);
}

async function ask() {
  const options = { credentials: "omit", signal: AbortSignal.timeout(PATIENCE_MS) };
  const news = await fetch(list.dataset.url, options).then((reply) => reply.json()).catch(() => null);
  news?.announcements.slice(list.children.length).forEach(show);
  if (news?.changed_at > changedAt) {
    changedAt = news.changed_at;
    document.dispatchEvent(new Event("clock:changed"));
  }
  setTimeout(ask, EVERY_MS);
}

setTimeout(ask, Math.random() * EVERY_MS); // so that a class that starts together does not ask together
