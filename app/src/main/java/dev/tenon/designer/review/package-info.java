/** The review of a node's doubtful pairs: the histogram of confidence, the pairs side by side, and the decisions. */
@NullMarked
package dev.tenon.designer.review;

import org.jspecify.annotations.NullMarked;
