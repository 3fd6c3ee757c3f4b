/** A real service for the tests of every module, with ways to watch and disturb it. The service's test jar holds it. */
package org.veilsearch.testing;
