// One press decides one thing. The second half of a double click, or an Enter still held from the page before,
// would send the form again and be told that nothing was booked, or would press the next card's button.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".rf button")) event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
