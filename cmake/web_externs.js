// Names that the browser defines and Closure Compiler does not know, and so must not shorten.
var GPUValidationError, GPUOutOfMemoryError;

/** @constructor */
function BrowserNames() {}
BrowserNames.prototype.architecture;
BrowserNames.prototype.ariaLabel;
BrowserNames.prototype.aspectRatio;
BrowserNames.prototype.contain;
BrowserNames.prototype.containIntrinsicSize;
BrowserNames.prototype.description;
BrowserNames.prototype.features;
BrowserNames.prototype.findLast;
BrowserNames.prototype.getPreferredCanvasFormat;
BrowserNames.prototype.gpu;
BrowserNames.prototype.info;
BrowserNames.prototype.isActive;
BrowserNames.prototype.isFallbackAdapter;
BrowserNames.prototype.lost;
BrowserNames.prototype.onuncapturederror;
BrowserNames.prototype.popErrorScope;
BrowserNames.prototype.pushErrorScope;
BrowserNames.prototype.requestAdapter;
BrowserNames.prototype.requestDevice;
BrowserNames.prototype.role;
BrowserNames.prototype.touchAction;
BrowserNames.prototype.unadjustedMovement;
BrowserNames.prototype.userActivation;
BrowserNames.prototype.vendor;
