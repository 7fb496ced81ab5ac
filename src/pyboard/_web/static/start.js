// @ts-check
// Starts the page if the browser is new enough. Old browsers must be able to read this file, so it is no module.
(function () {
  /** @param {string} text */
  function stop(text) {
    const notice = document.getElementById("fatal");
    if (!notice) return;
    notice.textContent = text;
    notice.hidden = false;
  }

  const needs = [window.AbortSignal && AbortSignal.any, Array.prototype.with, window.CompressionStream, window.BroadcastChannel, window.HTMLDialogElement];
  if (!needs.every(Boolean)) return stop("This browser is too old for pyboard. It needs Chrome or Edge 116, Firefox 124 or Safari 17.4, or a later one.");
  addEventListener("error", function (event) {
    if (!document.body.dataset.ready) stop("The page could not start: " + event.message);
  });
  const script = document.createElement("script");
  script.type = "module";
  script.src = "main.js";
  script.onerror = function () {
    stop("A part of the page did not arrive. Reload it to try again.");
  };
  document.head.append(script);
})();
