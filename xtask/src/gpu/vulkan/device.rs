//! The device, its memory and its one queue.

use anyhow::{Context, Result};
use ash::vk;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(30);

pub(super) struct Gpu {
    pub device: ash::Device,
    instance: ash::Instance,
    physical: vk::PhysicalDevice,
    queue: vk::Queue,
    pool: vk::CommandPool,
    memory: vk::PhysicalDeviceMemoryProperties,
}

impl Gpu {
    pub(super) fn open() -> Result<Gpu> {
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance_info = vk::InstanceCreateInfo::default().application_info(&application);
        unsafe {
            // The driver's threads run until the process ends, so the library must stay loaded.
            let loader = Box::leak(Box::new(ash::Entry::load()?));
            let instance = loader.create_instance(&instance_info, None)?;
            let physical = *instance.enumerate_physical_devices()?.first().context("no device")?;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let family = families.iter().position(|family| family.queue_flags.contains(needed));
            let family = family.context("no queue can both draw and compute")? as u32;

            let device = create_device(&instance, physical, family)?;
            let pool_info = vk::CommandPoolCreateInfo::default().queue_family_index(family);
            Ok(Gpu {
                queue: device.get_device_queue(family, 0),
                pool: device.create_command_pool(&pool_info, None)?,
                memory: instance.get_physical_device_memory_properties(physical),
                device,
                instance,
                physical,
            })
        }
    }

    pub(super) fn can_fetch(&self, format: vk::Format) -> bool {
        let has =
            unsafe { self.instance.get_physical_device_format_properties(self.physical, format) };
        has.buffer_features.contains(vk::FormatFeatureFlags::VERTEX_BUFFER)
    }

    pub(super) fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let mut types = (0..).zip(self.memory.memory_types_as_slice());
        let suitable = types.find(|(index, memory)| {
            needs.memory_type_bits >> index & 1 == 1 && memory.property_flags.contains(flags)
        });
        let (index, _) = suitable.context("no suitable kind of memory")?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
        Ok(unsafe { self.device.allocate_memory(&info.memory_type_index(index), None)? })
    }

    pub(super) fn properties(&self) -> vk::PhysicalDeviceProperties {
        unsafe { self.instance.get_physical_device_properties(self.physical) }
    }

    /// Has all later commands, and the host, wait for what the earlier ones write.
    pub(super) fn barrier(&self, commands: vk::CommandBuffer) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS | vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
        let dependency = vk::DependencyInfo::default().memory_barriers(&barriers);
        unsafe { self.device.cmd_pipeline_barrier2(commands, &dependency) };
    }

    /// Runs the commands to their end, and makes what they wrote visible to all that follows.
    pub(super) fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let device = &self.device;
        let request = vk::CommandBufferAllocateInfo::default().command_pool(self.pool);
        unsafe {
            let commands = device.allocate_command_buffers(&request.command_buffer_count(1))?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            self.barrier(commands[0]);
            device.end_command_buffer(commands[0])?;

            let fence = device.create_fence(&vk::FenceCreateInfo::default(), None)?;
            let submission = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(self.queue, &[submission], fence)?;
            match device.wait_for_fences(&[fence], true, TIME_LIMIT.as_nanos() as u64) {
                Err(vk::Result::TIMEOUT) => {
                    // An orderly exit would wait for the driver's busy threads.
                    eprintln!("the shader did not end in {TIME_LIMIT:?}");
                    std::process::abort()
                }
                result => Ok(result?),
            }
        }
    }
}

fn create_device(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    family: u32,
) -> Result<ash::Device> {
    let mut v1_1 = vk::PhysicalDeviceVulkan11Features::default();
    let mut v1_2 = vk::PhysicalDeviceVulkan12Features::default();
    // Asked for by name: the rest of Vulkan 1.3, robust image access among it, stays off.
    let mut v1_3 = vk::PhysicalDeviceVulkan13Features::default()
        .dynamic_rendering(true)
        .synchronization2(true);
    let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut v1_1).push_next(&mut v1_2);
    unsafe { instance.get_physical_device_features2(physical, &mut all) };
    all.features.robust_buffer_access = vk::FALSE;

    let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(family);
    let queues = [queue.queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
    let info = info.push_next(&mut all).push_next(&mut v1_3);
    Ok(unsafe { instance.create_device(physical, &info, None)? })
}
