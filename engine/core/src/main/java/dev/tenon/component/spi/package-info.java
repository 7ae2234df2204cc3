/** Services found through {@code ServiceLoader}, by which the designer and the Jet module meet the built-in components. */
@NullMarked
package dev.tenon.component.spi;

import org.jspecify.annotations.NullMarked;
