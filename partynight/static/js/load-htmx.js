// Loads htmx from the CDN, or from the bundled copy when the Wi-Fi has no internet.
// It keeps to old syntax, since it must also run on phones too old for htmx.
(function () {
  var CDN_PATIENCE = 800;
  var source = document.currentScript.dataset;
  var chosen = false;

  // Storage throws where cookies are restricted.
  function cdnFailed(value) {
    try {
      if (value) sessionStorage.setItem("cdn-failed", "yes");
      return sessionStorage.getItem("cdn-failed");
    } catch (error) {
      return null;
    }
  }

  function fromCdn(element) {
    element.crossOrigin = "anonymous";
    element.integrity = source.integrity;
    return element;
  }

  function run(useCdn) {
    var script = document.createElement("script");
    if (useCdn) fromCdn(script);
    script.src = useCdn ? source.cdn : source.bundled;
    script.onload = report;
    script.onerror = useCdn ? function () { run(false); } : report;
    document.head.appendChild(script);
  }

  // The first of load, error and the timer wins, so htmx never runs twice.
  function choose(useCdn) {
    if (chosen) return;
    chosen = true;
    if (!useCdn) cdnFailed(true);
    run(useCdn);
  }

  // Without htmx the forms still post, and a live page refreshes itself.
  function report() {
    var stage = document.getElementById("stage");
    if (!stage || window.htmx) return;
    var script = document.createElement("script");
    script.src = stage.dataset.withoutHtmx;
    document.head.appendChild(script);
  }

  // iOS 15.0 to 15.3 can run htmx, but not edits.js.
  if (![].at) return report();
  if (!source.cdn || cdnFailed()) return run(false);
  var preload = fromCdn(document.createElement("link"));
  preload.rel = "preload";
  preload.as = "script";
  preload.href = source.cdn;
  preload.onload = function () { choose(true); };
  preload.onerror = function () { choose(false); };
  document.head.appendChild(preload);
  setTimeout(function () { choose(false); }, CDN_PATIENCE);
})();
