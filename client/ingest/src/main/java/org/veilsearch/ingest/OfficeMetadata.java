package org.veilsearch.ingest;

import java.util.Date;
import java.util.Objects;
import org.apache.tika.metadata.MAPI;
import org.apache.tika.metadata.Message;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.Property;
import org.apache.tika.metadata.TikaCoreProperties;

/** What Tika says about a document besides its text. */
final class OfficeMetadata {
    private OfficeMetadata() {}

    static void describe(Metadata metadata, boolean isMail, Extraction out) {
        out.title(Objects.requireNonNullElse(metadata.get(TikaCoreProperties.TITLE), ""));
        if (!isMail) {
            return;
        }
        Date sent = metadata.getDate(TikaCoreProperties.CREATED);
        out.mail(sent == null ? null : MailDates.ifUsable(sent.toInstant()));
        out.messageId(
                Objects.requireNonNullElse(metadata.get(MAPI.INTERNET_MESSAGE_ID), ""),
                metadata.get(MAPI.INTERNET_REFERENCES) + " " + metadata.get(MAPI.IN_REPLY_TO_ID));
        addMailboxes("from", metadata, Message.MESSAGE_FROM_NAME, Message.MESSAGE_FROM_EMAIL, out);
        addMailboxes("to", metadata, Message.MESSAGE_TO_DISPLAY_NAME, Message.MESSAGE_TO_EMAIL, out);
        addMailboxes("cc", metadata, Message.MESSAGE_CC_DISPLAY_NAME, Message.MESSAGE_CC_EMAIL, out);
        addMailboxes("bcc", metadata, Message.MESSAGE_BCC_DISPLAY_NAME, Message.MESSAGE_BCC_EMAIL, out);
    }

    /** Reports the text that a parser missed without failing. */
    static void reportGaps(Metadata metadata, OfficeFormat format, Extraction out) {
        // In Office Open XML a link within the document raises this too, and ZipReader has checked every entry.
        boolean lostEmbedded = format != OfficeFormat.OFFICE_OPEN_XML
                && metadata.get(TikaCoreProperties.TIKA_META_EXCEPTION_EMBEDDED_STREAM) != null;
        if (metadata.get(TikaCoreProperties.TIKA_META_EXCEPTION_WARNING) != null || lostEmbedded) {
            out.problem("is damaged in places");
        }
    }

    private static void addMailboxes(
            String field, Metadata metadata, Property nameKey, Property addressKey, Extraction out) {
        String[] names = metadata.getValues(nameKey);
        String[] addresses = metadata.getValues(addressKey);
        for (int i = 0; i < Math.max(names.length, addresses.length); i++) {
            String name = i < names.length ? names[i] : "";
            String address = i < addresses.length ? addresses[i] : "";
            boolean isExchangePath = address.startsWith("/") && !name.isBlank();
            out.mailbox(field, MailHeader.mailbox(name, isExchangePath ? "" : address));
        }
    }
}
