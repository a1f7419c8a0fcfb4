// The first script of each of the app's pages. They take the site's root to be their own, and this
// keeps their links, forms and requests within the folder that they are really in. It leaves
// every move to the shell, as a frame's own history would not outlast a reload.

(() => {
  const site = document.documentElement.dataset.site ?? "";
  const root = new URL("app", site).pathname;

  /** @param {string | URL} address */
  function placed(address) {
    const url = new URL(address, location.href);
    if (url.protocol === location.protocol && url.host === location.host && !url.pathname.startsWith(`${root}/`)) url.pathname = root + url.pathname;
    return url.href;
  }

  /** The address that opens it in any tab, or on another phone. @param {string} address */
  function outer(address) {
    return placed(address).replace(`${site}app/`, `${site}#/`);
  }

  if (parent === window) return location.replace(outer(location.href));

  /** @param {"arrived" | "loaded" | "changed"} news */
  function report(news) {
    parent.postMessage({ shown: { news, address: outer(location.href), title: document.title, language: document.documentElement.lang } });
  }

  // A stream must outlast the service worker, so requests go straight to the shell.
  window.fetch = async (input, init) => {
    let request = new Request(input, init);
    for (let redirected = false; ; redirected = true) {
      const response = await relay(request, root, [parent]);
      const next = response.headers.get("location");
      if (!next) return Object.defineProperties(response, { url: { value: request.url }, redirected: { value: redirected } });
      request = new Request(next, { headers: init?.headers, signal: init?.signal });
    }
  };

  const replaceState = history.replaceState.bind(history);
  history.replaceState = (state, unused, address) => {
    replaceState(state, unused, address && placed(address));
    report("changed");
  };

  /** @param {Event} event */
  function linkIn({ target }) {
    const link = target instanceof Element ? target.closest("a") : null;
    return link?.href.startsWith(location.origin) ? link : null;
  }

  /** The browser is about to open it in a new tab, or copy it. @param {Event} event */
  function leadOutside(event) {
    const link = linkIn(event);
    if (link && !link.href.startsWith(`${site}#`)) link.href = outer(link.href);
  }

  const isForNewTab = (/** @type {MouseEvent} */ { ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey;
  addEventListener("auxclick", leadOutside);
  addEventListener("contextmenu", leadOutside);
  addEventListener("click", (event) => {
    const link = linkIn(event);
    if (isForNewTab(event)) leadOutside(event);
    else if (link?.href.startsWith(`${site}#`)) link.href = link.href.slice(site.length + 1);
  }, true);

  addEventListener("click", (event) => {
    const link = linkIn(event);
    if (!link || event.defaultPrevented || isForNewTab(event)) return;
    event.preventDefault();
    const address = placed(link.href);
    if (link.hasAttribute("download")) parent.postMessage({ fetched: { address, name: link.download } });
    else parent.postMessage(link.target === "_blank" ? { aside: address } : { go: address });
  });

  addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement) || event.defaultPrevented) return;
    const setting = (/** @type {string} */ name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    if (setting("method") === "dialog") return;
    event.preventDefault();
    const [url, fields] = [new URL(placed(setting("action"))), new FormData(form, submitter)];
    const pairs = new URLSearchParams([...fields].map(([name, value]) => [name, value instanceof File ? value.name : value]));
    if (setting("method") !== "post") return parent.postMessage({ go: Object.assign(url, { search: pairs }).href });
    const body = setting("enctype") === "multipart/form-data" ? fields : pairs;
    parent.postMessage({ go: url.href, posted: await askedBy(new Request(url, { method: "POST", body }), root) });
  });

  report("arrived");
  addEventListener("hashchange", () => report("arrived"));
  addEventListener("DOMContentLoaded", async () => {
    report("loaded");
    new MutationObserver(() => report("changed")).observe(document.head, { childList: true, subtree: true });
    const isSafe = await navigator.storage.persisted();
    document.getElementById("may-be-cleared")?.toggleAttribute("hidden", isSafe);
  });
})();
