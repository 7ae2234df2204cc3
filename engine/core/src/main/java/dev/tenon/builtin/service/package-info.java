/** Components that send records to a service or a program. */
@NullMarked
package dev.tenon.builtin.service;

import org.jspecify.annotations.NullMarked;
