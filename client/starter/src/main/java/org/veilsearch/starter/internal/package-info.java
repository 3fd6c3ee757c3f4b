/** Makes the client's bean from the properties, and explains a wrong setting when the application starts. */
@NullMarked
package org.veilsearch.starter.internal;

import org.jspecify.annotations.NullMarked;
