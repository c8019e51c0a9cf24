// Platform Storage: where a frame has no cookies, the LMS's own window remembers which browser began the launch.

const PATIENCE_MS = 1000; // Canvas's mobile apps never answer
const { frame, origin, key } = JSON.parse(document.getElementById("storage").textContent);
const lms = window.opener || window.parent;

function ask(target, targetOrigin, message) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return new Promise((resolve, reject) => {
    addEventListener("message", ({ data, origin: from, source }) => {
      const isReply = data?.message_id === id && data.subject === `${message.subject}.response`;
      if (isReply && (targetOrigin === "*" ? source === target : from === targetOrigin)) (data.error ? reject : resolve)(data);
    });
    setTimeout(reject, PATIENCE_MS);
    target.postMessage({ ...message, message_id: id }, targetOrigin);
  });
}

async function store(action, fields) {
  const subjects = (name) => [`lti.${name}`, `org.imsglobal.lti.${name}`]; // older platforms use the second
  const capabilities = subjects("capabilities").map((subject) => ask(lms, "*", { subject }));
  const { supported_messages: supported } = await Promise.any(capabilities).catch(() => ({}));
  const offer = supported?.find(({ subject }) => subjects(action).includes(subject));
  const message = { subject: offer?.subject ?? subjects(action)[0], key, ...fields };
  const name = offer?.frame ?? frame;
  try {
    return await ask(name === "_parent" ? lms : lms.frames[name], origin, message);
  } catch {
    // Canvas's editor may lack the named frame, and its pages are on each school's own host. Any site can open us
    // in a window, though, and must not sign that window in as somebody of its choosing.
    return window.parent === window ? ask(lms, origin, message) : ask(window.parent, "*", message);
  }
}

const put = document.getElementById("put");
const get = document.getElementById("get");
if (put) {
  const { value, next } = put.dataset;
  location.replace(await store("put_data", { value }).then(() => next, () => put.href));
} else {
  get.elements.value.value = (await store("get_data").catch(() => null))?.value ?? "";
  get.submit();
}
