import{H as r,T as o}from"./chunk-G3N3V6IK.js";async function c(){let t=document.querySelector("[data-share]")?.getAttribute("data-share"),e=t&&await r(t);e&&o(document,e)}export{c as a};
//# sourceMappingURL=chunk-TUE6BOP5.js.map
