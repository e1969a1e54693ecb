// The theme's search ignores pasted text until a key is pressed, and Enter until an arrow is.
{
  const box = document.getElementById("search-input-command");
  box.placeholder = box.ariaLabel = document.querySelector(".rf-find").title;
  box.addEventListener("input", () => box.dispatchEvent(new KeyboardEvent("keyup")));
  // Enter must not open a result of the words typed before these.
  let answered;
  box.addEventListener("htmx:afterRequest", ({ detail }) => (answered = detail.requestConfig.parameters.s));
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.target !== box || event.key !== "Enter") return;
      const search = Alpine.$data(box);
      if (event.isComposing || !search.hasResults || answered !== box.value) event.stopPropagation();
      else search.currentIndex ||= 1;
    },
    true,
  );
}
