package org.veilsearch.sdk.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.EarlierVersion;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.StoredDocument;

/** A hit as the command line and the gateway show it to programs. */
public final class HitJson {
    private HitJson() {}

    public static Map<String, Object> of(Hit hit) {
        Map<String, Object> json = of(hit.document());
        hit.score().ifPresent(score -> json.put("score", score));
        hit.relevance().ifPresent(relevance -> json.put("relevance", relevance));
        hit.snippet().ifPresent(snippet -> json.put("snippet", snippet));
        return json;
    }

    public static Map<String, Object> of(EarlierVersion version) {
        Map<String, Object> json = of(version.document());
        json.put("replacedAt", version.replacedAt().toString());
        return json;
    }

    public static Map<String, Object> of(StoredDocument document) {
        Map<String, Object> json = of(document.info());
        json.put("text", document.text());
        return json;
    }

    public static Map<String, Object> of(DocumentInfo document) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("id", document.id());
        json.put("name", document.name());
        json.put("title", document.title());
        json.put("date", document.date().toString());
        json.put("size", document.size());
        json.put("version", document.version());
        json.put("fields", document.fields());
        document.source().ifPresent(source -> json.put("source", source));
        document.textProblem().ifPresent(problem -> json.put("textProblem", problem));
        document.arrivedAt().ifPresent(time -> json.put("arrivedAt", time.toString()));
        document.invitation().ifPresent(label -> json.put("invitation", label));
        document.sentBy().ifPresent(sender -> json.put("sentBy", sender.toString()));
        return json;
    }
}
