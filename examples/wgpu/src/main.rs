//! Runs a shader that wgpu's own compiler refuses, by handing wgpu the SPIR-V that Tinct made of it
//! in `build.rs`. The buffers' types and bindings are generated too.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use shaders::particles::entry_points::advance;
use shaders::particles::{Particle, World, bindings};
use std::error::Error;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferBindingType, BufferUsages, Device, Queue};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (device, queue) = pollster::block_on(connect())?;
    let refusal = naga_error(&device).expect("naga 31 refuses the shader");
    println!("naga says:\n{refusal}");
    assert!(refusal.contains("particle.velocity.xz"), "it refuses the assignment to a swizzle");

    let world = World { step: 0.5, wind: [2.0, 4.0], ..Default::default() };
    let falling = |height: u8| Particle {
        position: [0.0, height.into(), 0.0],
        velocity: [0.0, -6.0, 0.0],
        ..Default::default()
    };
    let moved = advance(&device, &queue, world, &Vec::from_iter((0..100).map(falling)))?;

    let state = |it: Particle| (it.position, it.velocity, it.bounces);
    assert_eq!(state(moved[1]), ([0.5, 2.0, 1.0], [1.0, 6.0, 2.0], 1));
    assert_eq!(state(moved[99]), ([0.5, 96.0, 1.0], [1.0, -6.0, 2.0], 0));
    assert_eq!(moved.iter().map(|particle| particle.bounces).sum::<u32>(), 3);
    println!("Tinct's SPIR-V moved all {} particles as it should.", moved.len());
    Ok(())
}

async fn connect() -> Result<(Device, Queue)> {
    let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await?;
    let required_features = wgpu::Features::PASSTHROUGH_SHADERS;
    let wanted = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    Ok(adapter.request_device(&wanted).await?)
}

fn naga_error(device: &Device) -> Option<String> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let module = device.create_shader_module(wgpu::include_wgsl!("../shaders/particles.wgsl"));
    pollster::block_on(scope.pop())?;
    Some(pollster::block_on(module.get_compilation_info()).messages.pop()?.message)
}

/// wgpu does not look inside the code, so it cannot work out the layout itself.
fn create_pipeline(device: &Device) -> wgpu::ComputePipeline {
    let entry = |binding, ty, size| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(size),
        },
        count: None,
    };
    let writable = BufferBindingType::Storage { read_only: false };
    let entries = &[
        entry(bindings::world::BINDING, BufferBindingType::Uniform, bindings::world::MIN_SIZE),
        entry(bindings::particles::BINDING, writable, bindings::particles::MIN_SIZE),
    ];
    let group =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&group)],
        ..Default::default()
    });

    let entry_point = wgpu::PassthroughShaderEntryPoint {
        name: advance::spirv::ENTRY_POINT.into(),
        workgroup_size: advance::WORKGROUP_SIZE.into(),
    };
    let code = wgpu::ShaderModuleDescriptorPassthrough {
        spirv: Some(advance::spirv::words().into()),
        entry_points: vec![entry_point].into(),
        ..Default::default()
    };
    // SAFETY: Tinct's output is valid and stays in bounds, given the layout above.
    let module = unsafe { device.create_shader_module_passthrough(code) };
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &module,
        entry_point: Some(advance::spirv::ENTRY_POINT),
        compilation_options: Default::default(),
        cache: None,
    })
}

fn advance(
    device: &Device,
    queue: &Queue,
    world: World,
    all: &[Particle],
) -> Result<Vec<Particle>> {
    let buffer = |contents, usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let bytes = bytemuck::cast_slice(all);
    let world = buffer(bytemuck::bytes_of(&world), BufferUsages::UNIFORM);
    let particles = buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let readback = buffer(bytes, BufferUsages::COPY_DST | BufferUsages::MAP_READ);

    let pipeline = create_pipeline(device);
    let entries = [(bindings::world::BINDING, &world), (bindings::particles::BINDING, &particles)]
        .map(|(binding, it)| wgpu::BindGroupEntry { binding, resource: it.as_entire_binding() });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(bindings::world::GROUP),
        entries: &entries,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(bindings::world::GROUP, &group, &[]);
    pass.dispatch_workgroups(u32::try_from(all.len())?.div_ceil(advance::WORKGROUP_SIZE[0]), 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&particles, 0, &readback, 0, None);
    queue.submit([encoder.finish()]);

    readback.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("it can be mapped"));
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::cast_slice(&readback.get_mapped_range(..)?).to_vec())
}
