/** What a component needs in order to compile and run the code in its settings. */
@NullMarked
package dev.tenon.component.transform;

import org.jspecify.annotations.NullMarked;
