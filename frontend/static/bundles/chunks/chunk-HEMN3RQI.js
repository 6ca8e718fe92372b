import{G as r,R as o}from"./chunk-WDRVTM7L.js";async function c(){let t=document.querySelector("[data-share]")?.getAttribute("data-share"),e=t&&await r(t);e&&o(document,e)}export{c as a};
//# sourceMappingURL=chunk-HEMN3RQI.js.map
