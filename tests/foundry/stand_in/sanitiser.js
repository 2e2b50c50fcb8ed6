/** The sanitiser keeps only what it lists. These lists are the part of Foundry's that a card could want. */

const words = (text) => text.split(" ");

export const ALLOWED = {
  tags: new Set([
    ...words("header main section article aside nav footer div h1 h2 h3 h4 h5 h6 hr br p blockquote summary details"),
    ...words("span code pre a label abbr mark q small time kbd sub sup strong em b i u s del ins ol ul li dl dd dt"),
    ...words("table thead tbody tfoot tr th td form input select option button fieldset legend meter progress output"),
    ...words("figure figcaption caption img"),
  ]),
  everywhere: /^(class|id|title|style|tabindex|dir|hidden|role|lang|data-.+|aria-.+)$/,
  attributes: {
    a: words("href name target rel"),
    button: words("disabled name type value"),
    details: words("open"),
    img: words("height src width alt"),
    meter: words("value min max low high optimum"),
    ol: words("reversed start type"),
    progress: words("max value"),
    td: words("colspan rowspan"),
    th: words("colspan rowspan scope"),
  },
};

export function cleanHTML(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const element of template.content.querySelectorAll("*")) {
    const kept = (name) => ALLOWED.everywhere.test(name) || ALLOWED.attributes[element.localName]?.includes(name);
    for (const name of element.getAttributeNames()) if (!kept(name)) element.removeAttribute(name);
    if (element.matches("script, style")) element.remove();
    else if (!ALLOWED.tags.has(element.localName)) element.replaceWith(...element.childNodes);
  }
  return template.innerHTML;
}
