import{B as r,G as o}from"./chunk-GWBAGMIH.js";async function c(){let t=document.querySelector("[data-share]")?.getAttribute("data-share"),e=t&&await o(t);e&&r(document,e)}export{c as a};
//# sourceMappingURL=chunk-F523CPQU.js.map
