//! Authors' pictures as image objects: in RGB at home, and in the press's inks at a press.

use lopdf::{Dictionary, ObjectId, Stream, dictionary};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::setup::Setup;
use super::stream::compressed;
use crate::base::Diagnostic;
use crate::canvas::{Image, ImageFormat};
use crate::export::picture;

/// Adds a picture to a document.
pub fn embed(image: &Image, setup: &Setup<'_>, pdf: &mut lopdf::Document) -> Result<ObjectId, Diagnostic> {
    let pixels = picture::decode(image)?;
    let head = |space: Option<&str>, bits: i64| {
        let mut head: Dictionary = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Image",
            "Width" => pixels.width,
            "Height" => pixels.height,
            "BitsPerComponent" => bits,
        };
        space.into_iter().for_each(|space| head.set("ColorSpace", space));
        head
    };
    if let (None, Some(space)) = (&setup.press, jpeg_space(image)) {
        let mut head = head(Some(space), 8);
        head.set("Filter", "DCTDecode");
        return Ok(pdf.add_object(Stream::new(head, image.bytes.to_vec())));
    }
    let (alpha, flat): (Vec<u8>, bool) = (pixels.rgba.chunks_exact(4).map(|pixel| pixel[3]).collect(), setup.flat());
    let on_paper = |channel: u8, alpha: u8| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8;
    let color = |pixel: &[u8]| [0, 1, 2].map(|at| if flat { on_paper(pixel[at], pixel[3]) } else { pixel[at] });
    let rgb: Vec<u8> = pixels.rgba.chunks_exact(4).flat_map(color).collect();
    let mut stream = match &setup.press {
        Some(press) => compressed(head(Some("DeviceCMYK"), 8), &press.inks.convert(&rgb)),
        None => compressed(head(Some("DeviceRGB"), 8), &rgb),
    };
    if alpha.iter().any(|&alpha| alpha < 255) && flat {
        // With no transparency allowed, a pixel is either painted or left out.
        let byte =
            |eight: &[u8]| eight.iter().zip(0..).map(|(&alpha, at)| u8::from(alpha < 128) << (7 - at)).sum::<u8>();
        let bits: Vec<u8> = alpha.chunks(pixels.width as usize).flat_map(|row| row.chunks(8).map(byte)).collect();
        let mut head = head(None, 1);
        head.set("ImageMask", true);
        stream.dict.set("Mask", pdf.add_object(compressed(head, &bits)));
    } else if alpha.iter().any(|&alpha| alpha < 255) {
        stream.dict.set("SMask", pdf.add_object(compressed(head(Some("DeviceGray"), 8), &alpha)));
    }
    Ok(pdf.add_object(stream))
}

/// The colour space of a JPEG that a PDF can hold as it is.
fn jpeg_space(image: &Image) -> Option<&'static str> {
    let mut decoder = JpegDecoder::new(std::io::Cursor::new(&*image.bytes));
    (image.format == ImageFormat::Jpeg && decoder.decode_headers().is_ok()).then_some(())?;
    match decoder.input_colorspace()? {
        ColorSpace::YCbCr => Some("DeviceRGB"),
        ColorSpace::Luma => Some("DeviceGray"),
        _ => None,
    }
}
