// The theme hides the page until its script has run. If a frame is drawn before that, the browser gives up on autofocus.
addEventListener("load", () => {
  if (document.activeElement === document.body) document.querySelector("[autofocus]")?.focus();
});
