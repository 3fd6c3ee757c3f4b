package org.veilsearch.ingest;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;

/** What to leave out of the folders that are read, beyond links to elsewhere and Veilsearch's own folders. Immutable. */
public final class Selection {
    private final List<PathMatcher> exclusions;
    private final List<Path> ownFolders;
    private final boolean takesHidden;

    private Selection(List<PathMatcher> exclusions, List<Path> ownFolders, boolean takesHidden) {
        this.exclusions = exclusions;
        this.ownFolders = ownFolders;
        this.takesHidden = takesHidden;
    }

    /** Leaves out nothing more. */
    public static Selection all() {
        return new Selection(List.of(), List.of(), true);
    }

    /**
     * Leaves out each file or folder whose name, or whose path below the named folder, matches a glob such as {@code
     * *.tmp}, {@code node_modules} or {@code drafts/**}.
     *
     * @throws VeilsearchException if the glob is malformed
     */
    public Selection excluding(String glob) {
        String bare = glob.replaceAll("^\\.?/|/+$", "");
        try {
            // People expect a leading **/ to stand for no folder too, and in Java's globs it needs one.
            Stream<PathMatcher> more = Stream.of(bare, bare.replaceFirst("^\\*\\*/", ""))
                    .map(form -> FileSystems.getDefault().getPathMatcher("glob:" + form));
            return new Selection(Stream.concat(exclusions.stream(), more).toList(), ownFolders, takesHidden);
        } catch (PatternSyntaxException e) {
            throw new VeilsearchException(
                    "'" + glob + "' is not a glob (" + e.getDescription() + "); write one such as '*.tmp'", e);
        }
    }

    /** Never enters a folder that holds keys, tokens or the client's state. The folder need not exist. */
    public Selection withoutOwnFolder(Path folder) {
        return new Selection(
                exclusions,
                Stream.concat(ownFolders.stream(), Stream.of(folder)).toList(),
                takesHidden);
    }

    /** Leaves out the hidden files and folders within the named folders. */
    public Selection withoutHidden() {
        return new Selection(exclusions, ownFolders, false);
    }

    boolean excludes(Path relative) {
        return exclusions.stream().anyMatch(glob -> glob.matches(relative) || glob.matches(relative.getFileName()));
    }

    List<Path> ownFolders() {
        return ownFolders;
    }

    boolean takesHidden() {
        return takesHidden;
    }
}
