package org.veilsearch.sdk.internal.sharing;

import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.state.AccessHistory;

/**
 * Rotates before a write if someone who has lost access may know the current keys: after a rollback of the epoch, or
 * when a grant has ended without a rotation. Other writers of this client wait for it.
 */
public final class DueRotation implements Runnable {
    private final OwnerAccess owner;
    private boolean running;

    public DueRotation(OwnerAccess owner) {
        this.owner = owner;
    }

    @Override
    public synchronized void run() {
        // The rotation's own writes come here too.
        if (running || owner.history().duty() == AccessHistory.Duty.NONE) {
            return;
        }
        running = true;
        try {
            // The write that waits seals the manifest in the new epoch.
            new Rotation(owner, () -> {}, ProgressListener.NONE)
                    .start(note -> true)
                    .finish()
                    .problems()
                    .forEach(problem ->
                            System.getLogger(DueRotation.class.getName()).log(System.Logger.Level.WARNING, problem));
        } finally {
            running = false;
        }
    }
}
