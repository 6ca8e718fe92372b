import{H as r,T as o}from"./chunk-UB5XGDC5.js";async function c(){let t=document.querySelector("[data-share]")?.getAttribute("data-share"),e=t&&await r(t);e&&o(document,e)}export{c as a};
//# sourceMappingURL=chunk-GJAHALPK.js.map
