//! What a file says of itself: its title and id, and for a press what PDF/X asks for.

use lopdf::{Dictionary, Object, Stream, StringFormat, dictionary, text_string};

use super::setup::{Press, Setup};
use super::stream::compressed;
use crate::base::Fingerprint;
use crate::export::svg::escape;
use crate::model::Standard;

const PRODUCER: &str = "hexpress";

/// Completes a document whose pages are all in. Its id is a fingerprint of them.
pub fn sign(pdf: &mut lopdf::Document, mut catalog: Dictionary, setup: &Setup<'_>) {
    let mut halves = [Fingerprint::default(); 2];
    halves[1].text(setup.title);
    for stream in pdf.objects.values().filter_map(|object| object.as_stream().ok()) {
        halves.iter_mut().for_each(|half| half.bytes(&stream.content));
    }
    let id = u128::from(halves[0].value()) << 64 | u128::from(halves[1].value());
    let [title, author] =
        [Some(setup.title), setup.author].map(|text| text.map(|text| text.replace(char::is_control, " ")));
    let title = title.unwrap_or_default();
    let mut info = dictionary! {
        "Title" => text_string(&title),
        "Creator" => text_string(PRODUCER),
        "Producer" => text_string(PRODUCER),
    };
    author.iter().for_each(|author| info.set("Author", text_string(author)));
    if let Some(press) = &setup.press {
        info.set("CreationDate", press.date.for_pdf());
        info.set("ModDate", press.date.for_pdf());
        info.set("Trapped", "False");
        info.set("GTS_PDFXVersion", text_string(press.standard.title()));
        if press.standard == Standard::X1a {
            info.set("GTS_PDFXConformance", text_string(press.standard.title()));
        }
        let intent = output_intent(press, pdf);
        catalog.set("OutputIntents", vec![intent.into()]);
        let (head, xmp) = (dictionary! { "Type" => "Metadata", "Subtype" => "XML" }, xmp(press, &title, author, id));
        catalog.set("Metadata", pdf.add_object(Stream::new(head, xmp.into_bytes())));
    }
    let (catalog, info) = (pdf.add_object(catalog), pdf.add_object(info));
    pdf.trailer.set("Root", catalog);
    pdf.trailer.set("Info", info);
    pdf.trailer.set("ID", vec![Object::String(id.to_be_bytes().to_vec(), StringFormat::Hexadecimal); 2]);
}

fn output_intent(press: &Press<'_>, pdf: &mut lopdf::Document) -> Dictionary {
    let mut intent = dictionary! {
        "Type" => "OutputIntent",
        "S" => "GTS_PDFX",
        "OutputConditionIdentifier" => text_string(press.condition.unwrap_or("Custom")),
        "OutputCondition" => text_string(&press.inks.description),
        "Info" => text_string(&press.inks.description),
        "DestOutputProfile" => pdf.add_object(compressed(dictionary! { "N" => 4 }, &press.inks.icc)),
    };
    if press.condition.is_some() {
        intent.set("RegistryName", text_string("http://www.color.org"));
    }
    intent
}

fn xmp(press: &Press<'_>, title: &str, author: Option<String>, id: u128) -> String {
    let (title, date, version, hex) =
        (escape(title), press.date.for_xmp(), press.standard.title(), format!("{id:032x}"));
    let uuid = format!("uuid:{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]);
    let creator =
        |name: String| format!("<dc:creator><rdf:Seq><rdf:li>{}</rdf:li></rdf:Seq></dc:creator>", escape(&name));
    let creator = author.map(creator).unwrap_or_default();
    format!(
        r#"<?xpacket begin="{BOM}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>{creator}
<xmp:CreatorTool>{PRODUCER}</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>{uuid}</xmpMM:DocumentID>
<xmpMM:InstanceID>{uuid}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>{PRODUCER}</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>{version}</pdfxid:GTS_PDFXVersion>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"#,
        BOM = '\u{feff}'
    )
}
