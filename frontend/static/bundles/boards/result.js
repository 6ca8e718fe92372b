import{C as o}from"../chunks/chunk-UE5QP35J.js";o();
//# sourceMappingURL=result.js.map
