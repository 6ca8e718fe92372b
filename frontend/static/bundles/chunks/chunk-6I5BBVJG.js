import{G as r,R as o}from"./chunk-AHIIXF54.js";async function c(){let t=document.querySelector("[data-share]")?.getAttribute("data-share"),e=t&&await r(t);e&&o(document,e)}export{c as a};
//# sourceMappingURL=chunk-6I5BBVJG.js.map
