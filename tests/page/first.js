// This runs before the page's own scripts. It fixes their dice, and counts the calls that they are waiting for.
{
  let dice = SEED;
  Math.random = () => {
    dice = (Math.imul(dice, 1664525) + 1013904223) >>> 0;
    return dice / 2 ** 32;
  };

  let unanswered = 0;
  const count = (owner, name) => {
    const real = owner[name];
    owner[name] = function (...given) {
      unanswered += 1;
      return real.apply(this, given).finally(() => {
        unanswered -= 1;
      });
    };
  };
  count(window, "fetch");
  count(Response.prototype, "json");
  count(Response.prototype, "blob");

  window.isSettled = () =>
    !unanswered &&
    !document.querySelector("[aria-busy]") &&
    !document.querySelector("#question, #panel")?.textContent.includes("Opening the map");
}
