package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.pff.PSTAttachment;
import com.pff.PSTByteFileContent;
import com.pff.PSTException;
import com.pff.PSTFile;
import com.pff.PSTFolder;
import com.pff.PSTMessage;
import com.pff.PSTObject;
import com.pff.PSTRecipient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.EncoderUtil;
import org.apache.james.mime4j.util.MimeUtil;

/**
 * Writes each item of an Outlook .pst file as a MIME message, to be read as any other mail. A mail is known by these
 * bytes, so a change to them makes a second add store every mail again.
 */
final class OutlookFolders {
    private static final List<String> RECIPIENT_FIELDS = List.of("To", "To", "Cc", "Bcc");
    private static final Pattern SENDER = Pattern.compile("(?im)^From:[^<\n]*+\\s*+<([^<>]++)>");
    private static final Pattern REFERENCES = Pattern.compile("(?im)^References:((?:\\s*+<[^<>\\s]++>)++)");

    private final Extraction out;
    private int count;

    private OutlookFolders(Extraction out) {
        this.out = out;
    }

    static void read(Seekable bytes, Extraction out) throws IOException {
        try {
            PSTFile file = bytes instanceof Seekable.InMemory held
                    ? new PSTFile(new PSTByteFileContent(held.bytes()) {
                        // The library's own gives signed bytes, and then loses mails.
                        @Override
                        public int read() {
                            return index < content.length ? super.read() & 0xff : -1;
                        }
                    })
                    : new PSTFile(((Seekable.OnDisk) bytes).file().toFile());
            try {
                new OutlookFolders(out).read(file.getRootFolder());
            } finally {
                file.close();
            }
        } catch (PSTException e) {
            throw new IOException(e);
        }
    }

    /** A damaged item or folder hides no other. */
    private void read(PSTFolder folder) {
        for (int i = 0; i < folder.getContentCount() && !out.isStopped(); i++) {
            int index = i;
            attempt(() -> {
                folder.moveChildCursorTo(index);
                PSTObject item = folder.getNextChild();
                if (item == null) {
                    out.problem(Extraction.DAMAGED);
                } else if (item instanceof PSTMessage message) {
                    StringBuilder mime = new StringBuilder();
                    // Its folder becomes a label, through the field that Gmail's exports have.
                    field("X-Gmail-Labels", '"' + folder.getDisplayName().replace('"', '\'') + '"', mime);
                    write(message, 0, mime);
                    Formats.readMail(
                            ++count,
                            "",
                            new ByteArrayInputStream(mime.toString().getBytes(UTF_8)),
                            out);
                }
            });
        }
        if (folder.hasSubfolders()) {
            attempt(() -> folder.getSubFolders().forEach(this::read));
        }
    }

    private void write(PSTMessage message, int depth, StringBuilder mime) throws IOException, PSTException {
        String header = message.getTransportMessageHeaders();
        Matcher sender = SENDER.matcher(header);
        String from = message.getSenderEmailAddress();
        mailbox("From", message.getSenderName(), !from.contains("@") && sender.find() ? sender.group(1) : from, mime);
        for (int i = 0; i < message.getNumberOfRecipients(); i++) {
            PSTRecipient to = message.getRecipient(i);
            String address = to.getSmtpAddress().isEmpty() ? to.getEmailAddress() : to.getSmtpAddress();
            mailbox(RECIPIENT_FIELDS.get(to.getRecipientType() & 3), to.getDisplayName(), address, mime);
        }
        field("Subject", message.getSubject(), mime);
        Date date = message.getClientSubmitTime() != null
                ? message.getClientSubmitTime()
                : message.getMessageDeliveryTime();
        field("Date", date == null ? "" : MimeUtil.formatDate(date, TimeZone.getTimeZone("UTC")), mime);
        field("Message-ID", message.getInternetMessageId(), mime);
        field("In-Reply-To", message.getInReplyToId(), mime);
        Matcher references = REFERENCES.matcher(header);
        field("References", references.find() ? references.group(1) : "", mime);
        // Base64 has no such line, so the boundary need not be random.
        String boundary = "=_part" + depth + "_";
        mime.append("MIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=\"" + boundary + "\"\r\n\r\n");
        if (!message.getBodyHTML().isBlank()) {
            part(boundary, "text/html; charset=utf-8", message.getBodyHTML().getBytes(UTF_8), mime);
        } else if (!message.getBody().isBlank() || message.getRTFBody().isBlank()) {
            String details = message.getMessageClass().startsWith("IPM.Contact") ? "\r\n" + message : "";
            part(boundary, "text/plain; charset=utf-8", (message.getBody() + details).getBytes(UTF_8), mime);
        } else {
            part(boundary, "text/rtf", message.getRTFBody().getBytes(ISO_8859_1), mime);
        }
        for (int i = 0; i < message.getNumberOfAttachments(); i++) {
            int index = i;
            attempt(() -> attach(message.getAttachment(index), boundary, depth, mime));
        }
        mime.append("--" + boundary + "--\r\n");
    }

    private void attach(PSTAttachment file, String boundary, int depth, StringBuilder mime)
            throws IOException, PSTException {
        PSTMessage forwarded = depth < Limits.NESTING ? file.getEmbeddedPSTMessage() : null;
        if (forwarded != null) {
            StringBuilder inner = new StringBuilder();
            write(forwarded, depth + 1, inner);
            mime.append("--" + boundary + "\r\nContent-Type: message/rfc822\r\n\r\n" + inner + "\r\n");
            return;
        }
        String name = file.getLongFilename().isEmpty() ? file.getFilename() : file.getLongFilename();
        String type = file.getMimeTag().matches("image/[\\w.+-]+") ? file.getMimeTag() : "application/octet-stream";
        String id = file.getContentId().matches("[!-~]+") ? "\r\nContent-ID: <" + file.getContentId() + ">" : "";
        String disposition = (file.isAttachmentMhtmlRef() ? "inline" : "attachment") + "; filename*=utf-8''"
                + URLEncoder.encode(name, UTF_8).replace("+", "%20");
        part(
                boundary,
                type + id + "\r\nContent-Disposition: " + disposition,
                file.getFileInputStream().readAllBytes(),
                mime);
    }

    private static void part(String boundary, String header, byte[] body, StringBuilder mime) {
        mime.append("--" + boundary + "\r\nContent-Type: " + header + "\r\nContent-Transfer-Encoding: base64\r\n\r\n");
        mime.append(Base64.getMimeEncoder().encodeToString(body)).append("\r\n");
    }

    /** Exchange's own addresses are paths, which nobody searches for. */
    private static void mailbox(String field, String name, String address, StringBuilder mime) {
        String shown = name.isBlank() ? "" : EncoderUtil.encodeAddressDisplayName(Extraction.oneLine(name));
        String mailbox = (shown + (address.matches("[^\\s<>@]+@[^\\s<>]+") ? " <" + address + ">" : "")).strip();
        mime.append(mailbox.isEmpty() ? "" : field + ": " + mailbox + "\r\n");
    }

    private static void field(String field, String value, StringBuilder mime) {
        mime.append(value.isBlank() ? "" : field + ": " + Extraction.oneLine(value) + "\r\n");
    }

    private void attempt(Step step) {
        Formats.attempt(
                () -> {
                    try {
                        step.run();
                    } catch (PSTException e) {
                        throw new IOException(e);
                    }
                },
                out);
    }

    private interface Step {
        void run() throws IOException, PSTException;
    }
}
