//! Puts the host's data into regions, and takes the results out.

use super::Machine;
use super::memory::Region;
use super::races::Shadow;
use crate::bytes::{self, Pointer};
use crate::data::{Decoder, Encoder, Extent, TEXTURE_FORM};
use crate::{Data, Result, Value};
use tinct_ir::{
    Access, AddressSpace, Code, Diagnostic, Extension, Function, Span, TextureClass, Traits, Type,
    TypeKind,
};

impl<'a> Machine<'a> {
    pub(super) fn bind_variables(&mut self) -> Result {
        for &(id, at) in &self.code.shared {
            let global = &self.module.globals[id];
            let name = &self.module.names[global.name];
            let is_workgroup = global.ty.space() == Some(AddressSpace::Workgroup);
            let value = self.options.data.get(name).filter(|_| !is_workgroup);
            let pointer = self.add_region(name, global.span, global.ty, value)?;
            pointer.write(&mut self.image, at);
            if let Some(region) = self.regions.last_mut().filter(|_| is_workgroup) {
                region.is_result = false;
            }
        }
        Ok(())
    }

    pub(super) fn bind_arguments(
        &mut self,
        function: &'a Function,
        arguments: &'a [Value],
        memory: &mut [u8],
    ) -> Result {
        let (module, header, slots) = (self.module, function.header, &self.code.root.params);
        if arguments.len() != slots.len() {
            let (name, wanted, found) = (&module.names[header.name], slots.len(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("`{name}` takes {wanted} argument{plural}, not {found}");
            return Err(Diagnostic::error(Code::ArgumentCount, header.span, message));
        }
        for (((id, param), slot), value) in function.params().zip(slots).zip(arguments) {
            let name = function.body.name_of(id).map_or("_", |name| &module.names[name]);
            if module.types.traits(slot.ty).contains(Traits::CONSTRUCTIBLE) {
                let encoder = Encoder::new(module, &mut self.budget, name, param.span);
                let size = module.types.facts(slot.ty).size;
                let bytes = encoder.encode(slot.ty, Some(value))?;
                memory[bytes::range(slot.at, size)].copy_from_slice(&bytes[..size as usize]);
            } else {
                self.add_region(name, param.span, slot.ty, Some(value))?.write(memory, slot.at);
            }
        }
        Ok(())
    }

    fn add_region(
        &mut self,
        name: &'a str,
        span: Span,
        ty: Type,
        value: Option<&Value>,
    ) -> Result<Pointer> {
        let types = &self.module.types;
        let (texture, traits) = (types.texture(ty), types.traits(ty.pointee()));
        let is_result = match texture.map(|texture| texture.class) {
            Some(TextureClass::Storage(_, access)) => access != Access::Read,
            _ => ty.is_pointer() && ty.access() != Access::Read,
        };
        let encoder = Encoder::new(self.module, &mut self.budget, name, span);
        let (bytes, extent) = match (texture, value) {
            (Some(texture), Some(value)) => encoder.texture(texture, value)?,
            (None, _) if traits.contains(Traits::HANDLE) => Default::default(),
            (None, _)
                if value.is_some() || (is_result && !traits.contains(Traits::RUNTIME_SIZED)) =>
            {
                (encoder.encode(ty.pointee(), value)?, Extent::default())
            }
            _ => return Err(no_data(name, span, texture.is_some())),
        };
        let end = match types.kind(ty.pointee()) {
            TypeKind::Buffer(size) => size.fixed(),
            _ => None,
        };
        let end = end.unwrap_or(bytes.len() as u32);
        let has_f16 = self.module.extensions.contains(&Extension::F16);
        let is_watched = is_result && self.options.detect_races;
        let shadow = is_watched.then(|| Shadow::new(ty.space(), bytes.len(), has_f16));
        let contents = value.map(|value| texture.and(value.member("texels")).unwrap_or(value));
        let is_raw = matches!(contents, Some(Value::Bytes(_)));
        self.regions.push(Region { name, span, ty, bytes, extent, is_raw, is_result, shadow });
        Ok(Pointer { region: self.regions.len() as u32 - 1, offset: 0, end })
    }

    /// Removes the regions from `first` on, and gives what the writable ones hold.
    pub(super) fn take_results(&mut self, first: usize) -> Result<Data> {
        let results = self.regions.split_off(first).into_iter().filter(|region| region.is_result);
        let module = self.module;
        let decode = |Region { name, span, ty, bytes, extent, is_raw, .. }: Region<'_>| {
            let mut decoder = Decoder { module, budget: &mut self.budget, bytes: &bytes, span };
            let value = match module.types.texture(ty) {
                Some(texture) => decoder.texture(texture, extent, is_raw)?,
                None if is_raw => Value::Bytes(bytes),
                None => decoder.decode(ty.pointee(), 0)?,
            };
            Ok((name.to_owned(), value))
        };
        results.map(decode).collect()
    }
}

#[cold]
fn no_data(name: &str, span: Span, is_texture: bool) -> Diagnostic {
    let error =
        Diagnostic::error(Code::InvalidData, span, format!("no data is given for `{name}`"));
    error.note(match is_texture {
        true => TEXTURE_FORM,
        false => "only a writable buffer of a fixed size may be left out",
    })
}
