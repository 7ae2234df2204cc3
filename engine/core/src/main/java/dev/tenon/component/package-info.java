/** What a component declares, how it is bound to a node's settings, and the operator that runs it. */
@NullMarked
package dev.tenon.component;

import org.jspecify.annotations.NullMarked;
