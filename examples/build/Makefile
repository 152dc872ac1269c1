out/tinct.stamp:
	tinct build shaders -o out -f spirv,hlsl,msl --depfile out/tinct.d

-include out/tinct.d
