function n(t,e,M){if(e.elapsedMs===0)return 700;let s=e.elapsedMs-t.elapsedMs;return M?Math.min(s,3e3):s}export{n as a};
//# sourceMappingURL=chunk-KH5WEQEE.js.map
