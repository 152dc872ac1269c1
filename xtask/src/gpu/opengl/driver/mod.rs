//! An OpenGL context with no window, from EGL. It has no robust access: staying in bounds is the
//! shader's job.
//!
//! # Safety
//!
//! Every `unsafe` block here is a run of OpenGL calls, and rests on the same two facts. The one
//! context is current on the one thread until the process ends. Each slice that the driver reads or
//! fills has the size that the call states.

mod buffer;
mod draw;
mod resources;
mod texture;

use super::{Api, BoundBuffer, Job};
use crate::gpu::Case;
use anyhow::{Context, Result, anyhow, ensure};
use buffer::Buffer;
use glow::HasContext;
use khronos_egl as egl;
use resources::Resources;
use tinct::Stage;
use tinct::glsl::Output;

const PLATFORM_SURFACELESS: egl::Enum = 0x31dd;

pub(super) struct Driver {
    gl: glow::Context,
    /// It keeps the library loaded.
    _egl: egl::DynamicInstance<egl::EGL1_5>,
}

impl Driver {
    pub(super) fn open(api: Api) -> Result<Driver> {
        let (name, major, minor) =
            if api == Api::Es { (egl::OPENGL_ES_API, 3, 1) } else { (egl::OPENGL_API, 4, 5) };
        let version = [egl::CONTEXT_MAJOR_VERSION, major, egl::CONTEXT_MINOR_VERSION, minor];
        unsafe {
            let egl = egl::DynamicInstance::<egl::EGL1_5>::load_required();
            let egl = egl.context("EGL is missing: run `cargo xtask install`")?;
            let display = egl.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )?;
            egl.initialize(display)?;
            egl.bind_api(name)?;
            let no_config = egl::Config::from_ptr(std::ptr::null_mut());
            let attributes = [&version[..], &[egl::NONE]].concat();
            let context = egl.create_context(display, no_config, None, &attributes)?;
            egl.make_current(display, None, None, Some(context))?;
            let gl = glow::Context::from_loader_function(|name| {
                egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as _)
            });
            if api == Api::Desktop {
                gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
            }
            Ok(Driver { gl, _egl: egl })
        }
    }

    /// Returns the final contents of the job's resources.
    pub(super) fn run(&self, job: &Job) -> Result<Vec<Vec<u8>>> {
        let contents = match job {
            Job::Case(case, shaders) => self.run_case(case, shaders),
            Job::Dispatch { text, workgroups, buffers } => {
                self.run_dispatch(text, *workgroups, buffers)
            }
        };
        let error = unsafe { self.gl.get_error() };
        let contents = contents?;
        ensure!(error == glow::NO_ERROR, "OpenGL reports error {error:#x}");
        Ok(contents)
    }

    fn run_case(&self, case: &Case, shaders: &[Output]) -> Result<Vec<Vec<u8>>> {
        let resources = Resources::new(&self.gl, case)?;
        let of_stage = |stage| shaders.iter().filter(move |shader| shader.interface.stage == stage);
        let prepare = |shaders: &[&Output]| {
            let program = self.link(shaders.iter().map(|s| (s.interface.stage, &*s.text)))?;
            shaders.iter().try_for_each(|shader| resources.bind(program, shader))
        };
        if let Some(fragment) = of_stage(Stage::Fragment).next() {
            let vertex = of_stage(Stage::Vertex).next().context("no vertex entry point")?;
            prepare(&[vertex, fragment])?;
            draw::draw(&self.gl, &resources, &case.draw, &vertex.text)?;
            unsafe { self.gl.memory_barrier(glow::ALL_BARRIER_BITS) };
        }
        for shader in of_stage(Stage::Compute) {
            prepare(&[shader])?;
            self.dispatch(case.workgroups.get());
        }
        resources.contents()
    }

    fn run_dispatch(
        &self,
        text: &str,
        workgroups: [u32; 3],
        buffers: &[BoundBuffer],
    ) -> Result<Vec<Vec<u8>>> {
        let program = self.link([(Stage::Compute, text)].into_iter())?;
        let buffers = buffers.iter().map(|BoundBuffer { contents, view, slot }| {
            let buffer = Buffer::new(&self.gl, contents)?;
            slot.iter().for_each(|&slot| buffer.bind(slot, view.clone()));
            Ok(buffer)
        });
        let buffers = buffers.collect::<Result<Vec<_>>>()?;
        self.dispatch(workgroups);
        unsafe { self.gl.delete_program(program) };
        buffers.iter().map(Buffer::contents).collect()
    }

    /// Makes a program, and makes it current.
    fn link<'a>(&self, stages: impl Iterator<Item = (Stage, &'a str)>) -> Result<glow::Program> {
        let gl = &self.gl;
        unsafe {
            let program = created(gl.create_program())?;
            for (stage, text) in stages {
                let shader = created(gl.create_shader(match stage {
                    Stage::Vertex => glow::VERTEX_SHADER,
                    Stage::Fragment => glow::FRAGMENT_SHADER,
                    Stage::Compute => glow::COMPUTE_SHADER,
                }))?;
                gl.shader_source(shader, text);
                gl.compile_shader(shader);
                ensure!(gl.get_shader_compile_status(shader), gl.get_shader_info_log(shader));
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program);
            ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
            gl.use_program(Some(program));
            Ok(program)
        }
    }

    fn dispatch(&self, [x, y, z]: [u32; 3]) {
        unsafe {
            self.gl.dispatch_compute(x, y, z);
            self.gl.memory_barrier(glow::ALL_BARRIER_BITS);
        }
    }
}

fn created<T>(object: Result<T, String>) -> Result<T> {
    object.map_err(|message| anyhow!(message))
}
