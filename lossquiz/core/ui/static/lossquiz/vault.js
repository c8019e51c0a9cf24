// What this browser keeps for the signed-in person, past a closed tab.
// It is encrypted with a key that only their own pages carry, since the next person at this computer shares the storage.

import { shelf } from "./shelf.js";

const { owner, key } = document.getElementById("unsent").dataset;
const prefix = `unsent/${owner}/`;
const IV_BYTES = 12;

const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
// Browsers offer no cipher to a site on plain HTTP, whose answers cross the network in the clear too.
const cipher = isSecureContext && crypto.subtle.importKey("raw", fromBase64(key), "AES-GCM", false, ["encrypt", "decrypt"]);
const crypt = async (way, iv, bytes) => (cipher ? new Uint8Array(await crypto.subtle[way]({ name: "AES-GCM", iv }, await cipher, bytes)) : bytes);

async function seal(entry) {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  return toBase64([...iv, ...(await crypt("encrypt", iv, new TextEncoder().encode(JSON.stringify(entry))))]);
}

async function unseal(sealed) {
  const bytes = fromBase64(sealed);
  return JSON.parse(new TextDecoder().decode(await crypt("decrypt", bytes.slice(0, IV_BYTES), bytes.slice(IV_BYTES))));
}

// Jobs run in the order asked. Each gives nothing where storage is blocked or full.
let queue = Promise.resolve();
const inTurn = (job) => (queue = queue.then(job).catch(() => undefined));

export const store = (entry) =>
  inTurn(async () => {
    shelf.put(prefix + entry.name, await seal(entry));
    return true;
  });

// Unless another tab has since stored something newer under that name.
export const remove = ({ name, at }) =>
  inTurn(async () => {
    const sealed = shelf.all()[prefix + name];
    if ((await unseal(sealed)).at <= at && shelf.all()[prefix + name] === sealed) shelf.drop(prefix + name);
  });

export const stored = () =>
  inTurn(async () => {
    const own = Object.entries(shelf.all()).filter(([name]) => name.startsWith(prefix));
    return (await Promise.all(own.map(([, sealed]) => unseal(sealed).catch(() => null)))).filter(Boolean);
  });
