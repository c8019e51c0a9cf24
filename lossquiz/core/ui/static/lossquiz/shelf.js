// Storage for Base64 that outlasts the tab. Each call throws if the browser will not do it.

const COOKIE = "Path=/lti/; Secure; SameSite=None; Partitioned";
const KEPT_SECONDS = 30 * 24 * 3600;
const MOST_COOKIE_BYTES = 6000; // they go with every request, and servers refuse a header of 8 KB

// A frame that is denied storage, along with third-party cookies, may still have cookies that are kept apart for its LMS.
const cookies = {
  all: () => Object.fromEntries(document.cookie.split("; ").map((pair) => pair.split(/=(.*)/))),
  put(name, text) {
    const pair = `${name}=${text}`;
    const others = document.cookie.split("; ").filter((each) => !each.startsWith(`${name}=`));
    if ([...others, pair].join("; ").length <= MOST_COOKIE_BYTES) document.cookie = `${pair}; Max-Age=${KEPT_SECONDS}; ${COOKIE}`;
    if (cookies.all()[name] !== text) throw new Error("The cookie was not kept.");
  },
  drop: (name) => (document.cookie = `${name}=; Max-Age=0; ${COOKIE}`),
};

const local = {
  all: () => ({ ...localStorage }),
  put: (name, text) => localStorage.setItem(name, text),
  drop: (name) => localStorage.removeItem(name),
};

function choose() {
  try {
    return local.all() && local;
  } catch {
    return cookies;
  }
}

export const shelf = choose();
