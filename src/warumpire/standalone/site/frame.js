// The first script of each of the app's pages. They take the site's root to be their own, and this
// keeps their links, forms and requests within the folder that they are really in.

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

  function report() {
    parent.postMessage({ shown: { address: outer(location.href), title: document.title } });
  }

  // A stream must outlast the service worker, so requests go straight to the shell.
  window.fetch = async (input, init) => {
    let request = new Request(input, init);
    for (let redirected = false; ; redirected = true) {
      const response = await relay(request.clone(), root, [parent]);
      const next = response.headers.get("location");
      if (!next) return Object.defineProperties(response, { url: { value: request.url }, redirected: { value: redirected } });
      request = new Request(next, response.status === 307 ? init : { headers: init?.headers, signal: init?.signal });
    }
  };

  for (const method of /** @type {const} */ (["pushState", "replaceState"])) {
    const change = history[method].bind(history);
    history[method] = (state, unused, address) => {
      change(state, unused, address && placed(address));
      report();
    };
  }

  /** @param {MouseEvent} event */
  function follow(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !link.href.startsWith(location.origin)) return;
    const address = placed(link.href.replace(`${site}#`, ""));
    const isPlain = event.type === "click" && !(event.ctrlKey || event.metaKey || event.shiftKey);
    link.href = isPlain ? address : outer(address);
    if (isPlain && (link.target === "_blank" || link.hasAttribute("download"))) {
      event.preventDefault();
      parent.postMessage(link.target ? { aside: address } : { fetched: { address, name: link.download } });
    }
  }

  for (const type of /** @type {const} */ (["click", "auxclick", "contextmenu"])) addEventListener(type, follow, true);
  addEventListener("submit", ({ target: form, submitter }) => {
    if (!(form instanceof HTMLFormElement)) return;
    form.setAttribute("action", placed(form.getAttribute("action") ?? ""));
    if (submitter?.hasAttribute("formaction")) submitter.setAttribute("formaction", placed(submitter.getAttribute("formaction") ?? ""));
  }, true);
  addEventListener("hashchange", report);
  addEventListener("DOMContentLoaded", async () => {
    report();
    new MutationObserver(report).observe(document.head, { childList: true, subtree: true });
    const isSafe = await navigator.storage.persisted();
    document.getElementById("may-be-cleared")?.toggleAttribute("hidden", isSafe);
  });
})();
