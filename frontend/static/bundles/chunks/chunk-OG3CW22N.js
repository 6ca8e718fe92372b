import{H as r,S as o}from"./chunk-IRH43VLV.js";async function c(){let t=document.querySelector("[data-share]")?.getAttribute("data-share"),e=t&&await r(t);e&&o(document,e)}export{c as a};
//# sourceMappingURL=chunk-OG3CW22N.js.map
