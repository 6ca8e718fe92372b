import{a}from"./chunk-BOXEAQYM.js";import"./chunk-UE5QP35J.js";export{a as fillOffers};
//# sourceMappingURL=ghost-offers-BXEX2UBB.js.map
