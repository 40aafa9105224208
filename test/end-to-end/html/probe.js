// What a test's script may use in a page. See browser.bash.
'use strict';

const said = [];
addEventListener(
  'error',
  (event) => said.push(`error: ${event.message}`),
  true,
);

const findAll = (selector) => [...document.querySelectorAll(selector)];
const textsOf = (selector) => findAll(selector).map((node) => node.textContent);
const say = (...values) => said.push(values.flat().join('|'));
const settle = () => new Promise((resolve) => setTimeout(resolve, 100));

async function press(selector, text) {
  findAll(selector)
    .find((node) => node.textContent === text)
    .click();
  await settle();
}

function probe(steps) {
  addEventListener('load', async () => {
    await steps().catch((error) => said.push(`error: ${error}`));
    const bytes = new TextEncoder().encode(
      said.map((line) => `${line}\n`).join(''),
    );
    document.documentElement.dataset.said = btoa(String.fromCharCode(...bytes));
  });
}
