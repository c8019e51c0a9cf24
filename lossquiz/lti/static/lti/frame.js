// What a page needs to live in an LMS's frame.

// A browser that blocks third-party cookies throws at any use of storage. This stand-in lasts for one page.
try {
  sessionStorage.length;
} catch {
  const items = new Map();
  const value = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, String(text)),
    removeItem: (key) => items.delete(key),
  };
  Object.defineProperty(window, "sessionStorage", { value });
}

if (window.parent !== window) {
  const fit = () => parent.postMessage({ subject: "lti.frameResize", height: Math.max(document.body.offsetHeight, 600) }, "*");
  new ResizeObserver(fit).observe(document.body);
}
