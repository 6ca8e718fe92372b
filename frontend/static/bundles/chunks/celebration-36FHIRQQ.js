import{a}from"./chunk-NOZDGNAR.js";import"./chunk-VFVJ75CJ.js";export{a as celebrate};
//# sourceMappingURL=celebration-36FHIRQQ.js.map
