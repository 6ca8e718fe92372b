import{S as i}from"../chunks/chunk-WDRVTM7L.js";document.addEventListener("click",({target:o})=>{let t=o instanceof Element&&o.closest("[data-standings]");t instanceof HTMLElement&&i(document,t.dataset.standings??"",t.dataset.url??"")});
//# sourceMappingURL=standings.js.map
