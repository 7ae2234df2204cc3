/** Components that send records to a service or a program. */
@NullMarked
package dev.tenon.components.service;

import org.jspecify.annotations.NullMarked;
