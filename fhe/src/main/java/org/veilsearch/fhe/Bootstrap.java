package org.veilsearch.fhe;

import java.util.List;

/**
 * Turns a bit's ciphertext whose phase is between q/4 and 3q/4 into a new one of 1, and any other into a new one of 0.
 * Where the key switch comes first, its noise is added once to a gate's sum of inputs, and not once to each input.
 */
record Bootstrap(FheParameters parameters, BlindRotation rotation, KeySwitch keySwitch) {
    List<int[]> apply(List<int[]> ciphertexts) {
        return parameters.switchesFirst() ? rotate(keySwitch.apply(ciphertexts)) : keySwitch.apply(rotate(ciphertexts));
    }

    private List<int[]> rotate(List<int[]> ciphertexts) {
        return rotation.apply(ciphertexts).stream()
                .map(polynomial -> Extraction.of(parameters, polynomial))
                .toList();
    }
}
