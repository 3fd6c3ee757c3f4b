package org.veilsearch.sdk;

import java.time.Instant;
import java.time.temporal.Temporal;
import org.veilsearch.sdk.internal.querytree.QueryTree.Kind;

/**
 * What to search for. Except in {@link #parse}, no text is ever read as syntax, so a user's words cannot change a query's
 * meaning. Immutable.
 *
 * <pre>{@code
 * Query query = Query.words(typed).and(Query.field("matter", matter)).and(Query.not(Query.phrase("draft copy")));
 * }</pre>
 *
 * <p>Case, accents and Unicode form matter only in the value of an application's own {@link #field}. Any other part
 * without a letter or digit makes the search fail with a {@link QuerySyntaxException}.
 * Only the methods here make queries: do not implement this.
 */
public interface Query {
    /** A query in the query language. Whatever it says stays inside it when it is combined with others. */
    static Query parse(String query) {
        return QueryNode.ofText(Kind.PARSE, query);
    }

    /** Every document. */
    static Query all() {
        return QueryNode.ofDates(Instant.MIN, Instant.MAX);
    }

    /** Documents that have all the words of this text. */
    static Query words(String text) {
        return QueryNode.ofText(Kind.WORDS, text);
    }

    /**
     * Documents that have any word of this free text, such as a question, in any inflection. Words such as "the" count only
     * if the text has no others.
     */
    static Query any(String text) {
        return QueryNode.ofText(Kind.ANY, text);
    }

    /** Documents that have these words next to each other. */
    static Query phrase(String text) {
        return QueryNode.ofText(Kind.PHRASE, text);
    }

    /** Documents that have a word which starts so. */
    static Query prefix(String start) {
        return QueryNode.ofText(Kind.PREFIX, start);
    }

    /**
     * Documents whose field has this whole value, character for character, so {@code acme} does not find {@code Acme}. The
     * built-in fields differ: in {@code subject} and {@code name} the value is a phrase, and in {@code from} and {@code to}
     * a name, an address or a domain.
     */
    static Query field(String field, String value) {
        return QueryNode.ofField(field, value);
    }

    /** Documents with a value in this own field that reads as a number from one to the other, both included. */
    static Query between(String field, Number least, Number greatest) {
        return QueryNode.ofRange(field, least, greatest);
    }

    /**
     * Documents with a value in this own field that reads as an ISO date from one to the other, both included. Each is an
     * {@code Instant}, an {@code OffsetDateTime} or, standing for all of that time in UTC, a {@code LocalDate} or {@code YearMonth}.
     */
    static Query between(String field, Temporal first, Temporal last) {
        return QueryNode.ofRange(field, first, last);
    }

    /** Documents with a value in this own field that reads as a number of at least this. */
    static Query atLeast(String field, Number number) {
        return QueryNode.ofComparison(field, ">=", number);
    }

    /** Documents with a value in this own field that reads as a date from this one on. See {@link #between(String, Temporal, Temporal)}. */
    static Query atLeast(String field, Temporal date) {
        return QueryNode.ofComparison(field, ">=", date);
    }

    /** Documents with a value in this own field that reads as a number of at most this. */
    static Query atMost(String field, Number number) {
        return QueryNode.ofComparison(field, "<=", number);
    }

    /** Documents with a value in this own field that reads as a date up to this one. See {@link #between(String, Temporal, Temporal)}. */
    static Query atMost(String field, Temporal date) {
        return QueryNode.ofComparison(field, "<=", date);
    }

    /** Documents with a value in this own field that reads as a number above this. */
    static Query greaterThan(String field, Number number) {
        return QueryNode.ofComparison(field, ">", number);
    }

    /** Documents with a value in this own field that reads as a date after this one. See {@link #between(String, Temporal, Temporal)}. */
    static Query greaterThan(String field, Temporal date) {
        return QueryNode.ofComparison(field, ">", date);
    }

    /** Documents with a value in this own field that reads as a number below this. */
    static Query lessThan(String field, Number number) {
        return QueryNode.ofComparison(field, "<", number);
    }

    /** Documents with a value in this own field that reads as a date before this one. See {@link #between(String, Temporal, Temporal)}. */
    static Query lessThan(String field, Temporal date) {
        return QueryNode.ofComparison(field, "<", date);
    }

    /** Documents dated at this time or later. */
    static Query after(Instant start) {
        return QueryNode.ofDates(start, Instant.MAX);
    }

    /** Documents dated before this time. */
    static Query before(Instant end) {
        return QueryNode.ofDates(Instant.MIN, end);
    }

    /** Documents that the query does not find. */
    static Query not(Query query) {
        return QueryNode.ofParts(Kind.NOT, query);
    }

    /** Documents that this and the other both find. */
    default Query and(Query other) {
        return QueryNode.ofParts(Kind.AND, this, other);
    }

    /** Documents that this or the other finds. */
    default Query or(Query other) {
        return QueryNode.ofParts(Kind.OR, this, other);
    }
}
