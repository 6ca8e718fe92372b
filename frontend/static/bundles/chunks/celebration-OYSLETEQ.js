import{a}from"./chunk-YXFKK26S.js";import"./chunk-UE5QP35J.js";export{a as celebrate};
//# sourceMappingURL=celebration-OYSLETEQ.js.map
