import{a}from"./chunk-XESRZGVN.js";import"./chunk-X2YKUTJR.js";export{a as celebrate};
//# sourceMappingURL=celebration-EISIEQDX.js.map
