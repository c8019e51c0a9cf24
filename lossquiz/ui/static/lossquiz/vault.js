// What this browser keeps for the signed-in person, past a closed tab.
// It is encrypted with a key that only their own pages carry, since the next person at this computer shares the storage.

const { owner, key } = document.getElementById("unsent").dataset;
const prefix = `unsent/${owner}/`;
const IV_BYTES = 12;

const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const textOf = (bytes) => Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
// Browsers offer no cipher to a site on plain HTTP, whose answers cross the network in the clear too.
const cipher = isSecureContext && crypto.subtle.importKey("raw", bytesOf(atob(key)), "AES-GCM", false, ["encrypt", "decrypt"]);

async function seal(text) {
  if (!cipher) return text;
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  return textOf(iv) + textOf(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipher, new TextEncoder().encode(text)));
}

async function unseal(sealed) {
  if (!cipher) return sealed;
  const [iv, body] = [sealed.slice(0, IV_BYTES), sealed.slice(IV_BYTES)].map(bytesOf);
  return new TextDecoder().decode(await crypto.subtle.decrypt({ name: "AES-GCM", iv }, await cipher, body));
}

// Jobs run in the order asked. Each gives nothing where storage is blocked or full.
let queue = Promise.resolve();
const inTurn = (job) => (queue = queue.then(job).catch(() => undefined));
const read = (name) => unseal(localStorage.getItem(name)).then(JSON.parse).catch(() => null);

export const store = (entry) =>
  inTurn(async () => {
    localStorage.setItem(prefix + entry.name, await seal(JSON.stringify(entry)));
    return true;
  });

// Unless another tab has since stored something newer under that name.
export const remove = ({ name, at }) =>
  inTurn(async () => {
    const sealed = localStorage.getItem(prefix + name);
    if ((await read(prefix + name))?.at <= at && localStorage.getItem(prefix + name) === sealed) localStorage.removeItem(prefix + name);
  });

export const stored = () =>
  inTurn(async () => {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
    return (await Promise.all(names.map(read))).filter(Boolean);
  });
